"""Whatever the user brings, asked for deals in one way. It joins the matrix and the audit."""
