// All the tests share one browser and, where they can, one tab, since starting either is most of their cost.

import "./link.test";
import "./site.test";
import "./editor.test";
import "./stage.test";
import "./work.test";
import "./exports.test";
import "./faults.test";
import "./heavy.test";
