"""Options, each declared once, and finding a site's config."""
