"""The 飛行日誌 and the flight reports, made from the audit log."""
