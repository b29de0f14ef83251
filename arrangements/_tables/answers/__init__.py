"""Tables of answers. `layouts` finds which one a file has, and one module reads each.

    labels                  what a column's label says of it
    header, survey          a table with its header rows, and what became of its columns and rows
    people, counts          whose a row is, and how many times it counts
    sides, scores           codes for the item that was preferred; ranks or ratings
    choices, outcomes       a row for each answer: finding its columns, and reading them
    questions, matrix, pairs          the other layouts of answers about two things
    wide, long, orderings, preflib    the layouts of ranks and ratings

A layout's `find` looks at the first rows, and neither warns nor raises. What it returns reads all.
"""
