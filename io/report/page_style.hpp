#pragma once

#include <string_view>

namespace sixhop {

inline constexpr std::string_view page_style = R"(
body { font: 16px/1.55 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 1120px; margin: 0 auto; padding: 24px 28px 60px; }
h1 { font-size: 1.9em; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.25em; margin: 1.9em 0 .6em; padding-top: .8em; border-top: 1px solid #ddd; }
h3 { font-size: .93em; margin: .25em .5em; }
header p, small, figcaption, nav { color: #666; }
header p { margin: .2em 0; }
nav a { margin-right: 1em; white-space: nowrap; }
nav, figcaption { font-size: .85em; }
a { color: inherit; text-decoration: none; }
a:hover, nav a, figcaption a, li a:not(.figure) { text-decoration: underline; }
li { margin: .45em 0; }
ul { padding-left: 1.2em; max-width: 62em; }
.figure { font-weight: 600; font-variant-numeric: tabular-nums; white-space: nowrap; }
.exact { color: #005a8d; }
.estimate { color: #a84a00; }
.bound { color: #8d3a77; }
.undefined { color: #666; }
.figure.estimate::before { content: "≈ "; }
.mark { font-size: .72em; border: 1px solid; border-radius: 1em; padding: 0 .6em; }
.name, code { overflow-wrap: anywhere; }
.name { font-weight: 600; }
.failed { border-left: 4px solid #c0392b; padding-left: .8em; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr));
          gap: 14px 36px; align-items: start; }
table { border-collapse: collapse; width: 100%; font-size: .93em; }
th, td { padding: .25em .5em; border-bottom: 1px solid #eee; vertical-align: baseline; }
th { font-weight: normal; text-align: left; }
thead th { color: #666; border-color: #bbb; }
.figures td:nth-child(2), .top :is(td, th):last-child { text-align: right; }
.figures th { width: 42%; }
.wide { overflow-x: auto; margin-bottom: 1em; }
.wide td { line-height: 1.3; }
.wide td small { white-space: nowrap; }
.wide th small { overflow-wrap: anywhere; }
.wide small { font-size: .75em; }
.yes { color: #00704f; font-weight: 600; }
figure { margin: 0; break-inside: avoid; }
figure img { width: 100%; display: block; }
figcaption { text-align: right; }
pre { background: #f5f5f5; padding: .8em 1em; white-space: pre-wrap; overflow-wrap: anywhere; }
dl { columns: 440px; column-gap: 36px; font-size: .9em; }
dl div { break-inside: avoid; padding: .3em .4em; }
dl div:target { background: #fff3c4; }
dt { font-weight: 600; }
dd { margin: 0; }
@media print { nav, figcaption { display: none; } }
)";

/// Each plot is in the page once, and its link to save it borrows that copy.
inline constexpr std::string_view page_script = R"(
for (const plot of document.querySelectorAll("figure"))
  plot.querySelector("a").href = plot.querySelector("img").src;
)";

}  // namespace sixhop
