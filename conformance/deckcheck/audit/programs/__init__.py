"""Running a program for the deals that it prints, and judging its seeding."""
