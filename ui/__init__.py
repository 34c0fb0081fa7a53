"""The page shell, the user's workspace, panels, charts and browser components."""
