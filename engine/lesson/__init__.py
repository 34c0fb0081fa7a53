"""A tree's story as plain JSON values, and the browser code that draws it, in the app and offline alike."""
