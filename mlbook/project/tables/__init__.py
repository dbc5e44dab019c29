"""A person's spreadsheet in, a spreadsheet out.

`files` and `markup` make a sheet, `layout` and `strays` find the table on it, `cells`,
`numbers` and `dates` read what was typed, `columns` gives each column one reading, and
`writing` adds the answers. A fault is a ValueError in the reader's words.
"""
