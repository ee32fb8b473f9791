"""The typed records that JSON holds. Every report is a view of them."""
