"""The pieces on the table, and the small rules that every phase uses to read and change them."""
