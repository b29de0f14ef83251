"""Listing the cells into a BSP tree, and reading that tree."""
