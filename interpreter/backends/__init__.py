"""Two ways to run the IR, behind one `interface`."""
