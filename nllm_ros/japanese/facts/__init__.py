"""Finds a sentence's plain facts. It uses no grammar, so that one slip cannot fool both the reader and this check."""
