"""The configuration: its one definition, and loading it from YAML."""
