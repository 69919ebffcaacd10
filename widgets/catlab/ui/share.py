"""The link to a page's state, and its QR code."""

from urllib.parse import urlsplit

import segno

from ..engine.checks import InputError

MAX_LINK = 1500


def share(page_url: str, query: str, uses_upload: bool, host: str) -> dict[str, str]:
    """`page_url` is the page as the browser knows it, which a proxy may hide from the server."""
    url, notes = urlsplit(page_url)._replace(query=query, fragment=""), []
    if url.hostname in ("localhost", "127.0.0.1", "::1"):
        if host:
            url = url._replace(netloc=f"{host}:{url.port}" if url.port else host)
        else:
            notes.append("This link works only on this computer. For a class, start with: catlab --classroom")
    if uses_upload:
        notes.append(
            "A link cannot carry your uploaded file: whoever opens it will be asked for their own copy."
        )
    link = url.geturl()
    if len(link) > MAX_LINK:
        raise InputError("This address is too long for a QR code.")
    code = segno.make(link, error="l", micro=False).svg_data_uri(omitsize=True, light="white")
    return {"link": link, "code": code, "note": " ".join(notes)}
