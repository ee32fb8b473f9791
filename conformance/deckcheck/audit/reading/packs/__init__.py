"""Which cards a whole deck holds, and the orders in which it is sorted."""
