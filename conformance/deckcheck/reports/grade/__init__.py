"""The results of grading: the table, the CSV file and each student's feedback."""
