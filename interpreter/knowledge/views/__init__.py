"""What a seat is told: built up from what it knows, never by removing secrets from the whole."""
