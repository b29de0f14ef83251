"""Readers and writers of users' files.

Reading goes through layers, each of which knows nothing of the next:

    formats/        a path or standard input -> a Grid of text cells with line numbers
    schema/         a Grid -> a Table with a header -> columns of names or exact numbers
    read_geometry   items, pairs or hyperplanes: `read` and `read_items`
    answers/        one module for each kind of table of answers -> `layout_results`, of `responses`
    read_answers    finds the kind, and gives a Panel

`ine` reads and writes the files of cdd and lrs, `read_texts` reads tables of texts, and the
`write_` modules write CSV and GeoJSON.
"""
