"""Cards from a spreadsheet: its file, its headings, and its rows as `named` cards."""
