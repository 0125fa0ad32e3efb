"""The rules that several phases use to read and change the state."""
