"""Planning the sweeps, running them and keeping what they predict."""
