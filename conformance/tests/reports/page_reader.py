"""Reads HTML into a list of elements, for tests that need no browser."""

from dataclasses import dataclass
from html.parser import HTMLParser


@dataclass
class Element:
    tag: str
    attributes: dict
    text: str = ""
    """What comes between its start tag and the next."""

    @property
    def classes(self):
        return set(self.attributes.get("class", "").split())


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements = []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        self.elements.append(Element(tag, dict(attrs)))

    def handle_data(self, data):
        if self.elements:
            self.elements[-1].text += data

    @property
    def text(self):
        return "".join(element.text for element in self.elements if element.tag != "style")

    def tagged(self, tag):
        return [element for element in self.elements if element.tag == tag]

    def of_class(self, *names):
        return [element for element in self.elements if element.classes >= set(names)]
