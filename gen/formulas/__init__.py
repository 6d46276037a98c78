"""Towers, curve laws and Miller steps, each written once over an abstract field."""
