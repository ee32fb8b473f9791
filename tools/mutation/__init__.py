"""Measures the suite by the small faults, planted in the ports' libraries, that it catches."""
