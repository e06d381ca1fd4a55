"""A game as a print-and-play kit: what is in the box, how it lies on paper, and its typesetting."""
