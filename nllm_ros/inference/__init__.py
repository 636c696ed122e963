"""The model proposer. Nothing that comes out of here is trusted."""
