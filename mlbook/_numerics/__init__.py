"""Factorisations, safeguards and fast kernels. Each tolerance is a named constant."""
