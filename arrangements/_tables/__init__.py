"""Readers and writers of users' files.

Reading goes through layers, each of which knows nothing of the next:

    sources                 a path or standard input -> bytes -> text
    delimited, stored       text, a workbook or an array -> a Grid of text cells with line numbers
    table                   a Grid -> a Table: the header found, the rows checked against it
    numerals, columns       a Table's cells as exact numbers; which columns are names, which numbers
    kinds, ine, units       items, pairs or hyperplanes, rounded and scaled
    reading                 the front: `read`, `read_items`, and `read_table` for any other kind
"""
