import re

from publish import styles


def sheet(*classes):
    return styles.of(f'<div class="md-typeset {" ".join(classes)}">')


def test_a_page_gets_the_rules_for_its_own_classes():
    plain, richer = sheet(), sheet("md-nav__link", "editor")
    assert "--fig-ink:" in plain and ".md-search" not in richer
    for rule in ".md-nav__link{", ".editor-code {":
        assert rule in richer and rule not in plain
    assert ".md-typeset details:not([open])" in plain  # it needs no other class


def test_a_sheet_is_whole_and_has_every_icon_that_it_uses():
    css = sheet("md-nav__icon", "md-nav--primary", "md-nav__link", "admonition-title")
    assert css.count("{") == css.count("}")
    icons = set(re.findall(r"mask-image:var\((--[\w-]+)\)", css))
    assert "--md-code-copy-icon" in icons
    assert [icon for icon in icons if f"{icon}:" not in css] == []


def test_every_class_of_the_theme_that_a_script_gives_keeps_its_rules():
    scripts = "".join(f.read_text("utf-8") for f in styles.ASSETS.rglob("*.js"))
    assert set(re.findall(r'"(md-[\w-]+)"', scripts)) == styles.SCRIPTED
