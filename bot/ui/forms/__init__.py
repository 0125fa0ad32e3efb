"""An action being put together: its form, the controls of each field, and pop-ups."""
