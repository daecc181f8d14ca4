"""The kinds of file that hold pictures are told by their first bytes, without loading Pillow."""

ENDINGS = (".pdf", ".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")
PDF = rb"(?s)%PDF-|.{1,1000}%PDF-\d\.\d\s+(?:%|\d+ 0 obj)"
"""A mail program or a server may have put a few bytes before a PDF."""
PICTURE = PDF + (
    rb"|\x89PNG|\xff\xd8\xff|RIFF....WEBP|....ftyp(?:avi|hei|mif)"
    rb"|GIF8[79]a|BM....\0\0|II\*\0|MM\0\*"
)
