"""Deciding recorded sentences again, from an audit log or a bag."""
