"""Who knows what: watched games, each seat's view and log, refusals, and resampling."""
