"""The derived layers, which `build` adds to stored documents."""
