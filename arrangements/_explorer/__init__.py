"""The explorer: a page that draws what the engine computes, and the server between the two.

The part of the page's URL after # is the whole request. `scenes` reads it and has one of the four
views answer with what to draw, and `server` carries both over HTTP. `page/` holds the page, and
`static_page` packs some of it in one file, which needs no server.
"""
