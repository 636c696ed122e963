"""The code of every refusal and report. Their Japanese is in ``japanese/speak/refusals``."""
