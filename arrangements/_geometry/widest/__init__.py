"""The widest cell, by branch and bound."""
