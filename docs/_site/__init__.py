"""The parts of the site's build. Only Sphinx's own process needs Sphinx installed."""
