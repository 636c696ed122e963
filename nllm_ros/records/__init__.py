"""What is kept on disk, and what is made from it."""
