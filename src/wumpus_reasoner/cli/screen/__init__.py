"""What reaches the screen: plain in a pipe, coloured on a terminal.

terminal  all output, as text, tables or JSON
maps      pictures, side by side where they fit
closeup   just the drawn part of a large cave
progress  the progress bar
panels    headings in --help
"""
