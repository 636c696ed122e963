"""Scores labelled sentences against any proposer."""
