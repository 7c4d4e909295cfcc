"""A site's own sheets join ours, so the scoping meets any CSS at all."""

import pytest

from foefolio.site.browser.guest_styles import SCOPE, scoped

# `§` stands for the scope.
CASES = {
    "an escaped quote": ('a{content:"\\""} b{top:0}', '§ a{content:"\\"";}§ b{top:0;}'),
    "a brace in single quotes": ("a{content:'{'} b{top:0}", '§ a{content:"{";}§ b{top:0;}'),
    "a quote in a comment": ('a{top:0} /* 5" wide */ b{top:0}', "§ a{top:0;}§ b{top:0;}"),
    "a comment before a query": ("/* phones */ @media print{b{top:0}}", "@media print{§ b{top:0;}}"),
    "a query in capitals": ("@MEDIA print{b{top:0}}", "@media print{§ b{top:0;}}"),
    "a layer": ("@layer ours{a{top:0}}", "@layer ours{§ a{top:0;}}"),
    "a comma in a string": ('[title="a,b"],i{top:0}', '§ [title="a,b"],§ i{top:0;}'),
    "commas deep in brackets": (":is(a,:not(:has(b),i)){top:0}", "§ :is(a,:not(:has(b),i)){top:0;}"),
    "rem in a string": ('a{content:"1rem"}', '§ a{content:"1rem";}'),
    "rem in an address": ("a{background:url(img/2rem.png)}", "§ a{background:url(img/2rem.png);}"),
    "rem in a sum": ("a{top:calc((-.5REM + 1px)*2)}", "§ a{top:calc((-8px + 1px)*2);}"),
    "a last rule that is not closed": ("a{top:1rem", "§ a{top:16px;}"),
    "nested rules": ("a{& b{top:1rem}}", "§ a{& b{top:16px;}}"),
    "key frames": ("@keyframes up{to{top:1rem}}", "@keyframes up{to{top:16px;}}"),
    "rules for the whole page": ("body{top:0}@page{margin:0}:root{top:0}", "§{top:0;}"),
}


@pytest.mark.parametrize("name", CASES)
def test_each_rule_is_scoped_and_only_lengths_are_resized(name):
    sheet, expected = CASES[name]
    assert scoped(sheet).replace(SCOPE, "§") == expected
