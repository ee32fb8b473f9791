"""The checks: each drives a port and judges its answers, raising `PortFailed` at a fault."""
