from string import Formatter

import pytest

from tools import catalogues

pytestmark = [
    pytest.mark.parametrize("language", catalogues.TRANSLATED),
    pytest.mark.parametrize("domain", catalogues.DOMAINS),
]


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_message_has_its_translation(language, domain):
    catalogue = catalogues.read_catalogue(language, domain)
    in_source = {message.id for message in catalogues.source_messages(domain)}
    assert {message.id for message in catalogue} == in_source, "run python -m tools.catalogues"
    assert [message.id for message in catalogues.untranslated(catalogue)] == []


def test_translations_have_the_fields_of_their_messages(language, domain):
    for message in catalogues.read_catalogue(language, domain):
        english = message.id[-1] if message.pluralizable else message.id
        for text in catalogues.translations(message) if english else ():
            assert fields(text) == fields(english), english


def test_the_compiled_catalogue_is_current(language, domain):
    compiled = catalogues.catalogue_path(language, domain).with_suffix(".mo").read_bytes()
    assert compiled == catalogues.compiled(catalogues.read_catalogue(language, domain))
