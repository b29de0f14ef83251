"""Tables of answers. `layouts` finds which one a file has, and one module reads each.

    labels, hints           what a column's label says of it, and what the user says
    header, survey          a table with its header rows, and what became of its columns and rows
    found                   what the reader of a layout gives back
    people, counts          whose a row is, and how many times it counts
    sides, places, scores   codes for one of two items, or of several; ranks or ratings
    choices, outcomes       a row for each answer: finding its columns, and reading them
    questions, matrix, pairs          the other layouts of answers about two things
    wide, long, orderings, preflib    the layouts of ranks and ratings

A layout's `find` looks at the first rows, and neither warns nor raises. What it returns reads all.
"""
