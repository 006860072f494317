#include "reckon/presets.h"

#include "base/json.h"

namespace reckon::cells {

const json::object& presets() {
  static const json::value all = parse_json(R"({
    "generic": {"v": 1, "kind": "generic", "free": {}, "defines": []},
    "graph-theory": {
      "v": 1,
      "kind": "graph-theory",
      "free": {"edgeListText": "A B 4\nA C 2\nC B 1\nB D 5", "directed": false, "startVertex": "A"},
      "defines": [
        {"cell": "parsed", "op": "graph_parse_edge_list",
         "args": {"text": {"$cell": "edgeListText"}, "directed": {"$cell": "directed"}}},
        {"cell": "analysis", "op": "graph_analyze", "args": {"graph": {"$cell": "parsed"}}},
        {"cell": "bfsOrder", "op": "graph_bfs",
         "args": {"graph": {"$cell": "parsed"}, "start": {"$cell": "startVertex"}}}]}})");
  return all.get_object();
}

}  // namespace reckon::cells
