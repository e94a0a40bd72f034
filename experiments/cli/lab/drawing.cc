#include "experiments/cli/lab/drawing.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <complex>

#include "experiments/cli/escape_html.h"
#include "experiments/cli/table.h"

namespace cli::lab {
namespace {

using Point = std::complex<double>;

constexpr double box_width = 164;
constexpr double box_height = 70;
constexpr double cell_width = 264;
constexpr double cell_height = 150;
constexpr double letter_width = 7.3;  // of the 12px monospace font of tags
constexpr Point first_centre = {box_width / 2 + 36, box_height / 2 + 64};

// In the order of their enumerations.
constexpr std::array looks = {"plain",  "unreachable", "ignored", "root",
                              "marked", "revived",     "freed"};
constexpr std::array edge_kinds = {"strong", "weak", "ephemeron"};
constexpr std::array tag_kinds = {"name", "weak", "action"};

std::string shorten(std::string text, std::size_t letters) {
  if (width_of(text) <= letters) return text;
  for (bool whole = false; !whole || width_of(text) >= letters; text.pop_back()) {
    whole = (text.back() & 0xC0) != 0x80;  // the byte that goes is the first of its character
  }
  return text + "…";
}

double pill_width(const std::string& text) {
  return letter_width * static_cast<double>(width_of(text)) + 14;
}

// Text that does not fit is shown whole under the pointer.
std::string text_at(Point at, const char* style, const std::string& text,
                    std::size_t letters = 20) {
  const std::string shown = shorten(text, letters);
  return absl::StrFormat(R"(<text class="%s" x="%.0f" y="%.0f">%s%s</text>)", style, at.real(),
                         at.imag(), escape_html(shown),
                         shown == text ? "" : "<title>" + escape_html(text) + "</title>");
}

std::string pill(Point corner, const std::string& style, const std::string& text,
                 std::size_t letters) {
  const double width = pill_width(shorten(text, letters));
  return absl::StrFormat(
      R"(<g class="%s"><rect x="%.0f" y="%.0f" width="%.0f" height="20" rx="10"/>%s</g>)", style,
      corner.real(), corner.imag(), width,
      text_at(corner + Point(width / 2, 14), "", text, letters));
}

// In a row on top of the box. Those that would reach the next box become one.
std::string tags_on(Point corner, const std::vector<Tag>& tags) {
  std::string svg;
  std::vector<std::string> rest;
  double used = 0;
  for (const Tag& tag : tags) {
    const double width = pill_width(shorten(tag.text, 14));
    if (!rest.empty() || used + width > box_width + 20) {
      rest.push_back(tag.text);
      continue;
    }
    svg += pill(corner + Point(used, -23), std::string("tag ") + tag_kinds[tag.kind], tag.text, 14);
    used += width + 4;
  }
  if (rest.empty()) return svg;
  return svg + pill(corner + Point(used, -23), "tag name",
                    absl::StrFormat("+%d: %s", rest.size(), absl::StrJoin(rest, ", ")), 5);
}

std::string box(Point centre, const Figure& figure) {
  const Point corner = centre - Point(box_width, box_height) / 2.0;
  const ftgc::HeapNode& facts = figure.facts;
  std::string svg = absl::StrFormat(
      R"(<g class="object %s"><rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" rx="8"/>)",
      looks[static_cast<std::size_t>(figure.look)], corner.real(), corner.imag(), box_width,
      box_height);
  svg += text_at(centre + Point(0, -14), "label", figure.label, 18);
  if (figure.look == Look::freed || facts.immortal) {
    svg += text_at(centre + Point(0, 14), "facts", facts.immortal ? "immortal" : "freed");
  } else {
    const std::string age = facts.frozen              ? " · frozen"
                            : figure.is_collectable() ? absl::StrFormat(" · gen %d", facts.age)
                                                      : "";
    svg += text_at(centre + Point(0, 5), "facts",
                   (facts.owner != 0 ? "owner " : "") + figure.owner + age, 25);
    svg += text_at(centre + Point(0, 23), "counts",
                   absl::StrFormat("local %d · shared %d", facts.local, facts.shared), 25);
  }
  if (!figure.badge.empty()) {  // off centre, clear of the edges that run straight down
    svg += pill(centre + Point(-pill_width(figure.badge) - 22, box_height / 2 - 4), "badge",
                figure.badge, 20);
  }
  return svg + "</g>";
}

// Where the line from a box's centre towards `aim` leaves the box.
Point border(Point centre, Point aim) {
  const Point way = aim - centre;
  return centre + way / std::max(std::abs(way.real()) / (box_width / 2 + 3),
                                 std::abs(way.imag()) / (box_height / 2 + 3));
}

struct Curve {
  std::array<Point, 4> points;  // of a cubic Bézier curve
  Point label;
};

// Each bends to its left, which parts the two edges of a pair. `rank` parts those that run alike.
Curve curve(Point from, Point to, int rank) {
  if (from == to) {
    const Point side = from + Point(box_width / 2 + 3, 0);
    const double reach = 52 + 14 * rank;
    return {
        {side + Point(0, 6), side + Point(reach, 4), side + Point(reach, 64), side + Point(-8, 38)},
        side + Point(36, 60 + 14 * rank)};
  }
  const Point way = to - from;
  const Point left = way / std::abs(way) * Point(0, -1);
  const bool passes_boxes =
      std::abs(way.real()) > 1.5 * cell_width || std::abs(way.imag()) > 1.5 * cell_height;
  const double detour = way.imag() == 0 ? 96 : way.real() == 0 ? 170 : 40;
  const Point bend = left * ((passes_boxes ? detour : 18) + 22 * rank);
  const Point first = from + way * 0.35 + bend;
  const Point second = from + way * 0.65 + bend;
  const Point start = border(from, first);
  const Point finish = border(to, second);
  return {{start, first, second, finish},
          (start + 3.0 * (first + second) + finish) / 8.0 + left * 9.0 + Point(0, 4)};
}

std::string edge(const Curve& shape, const Arrow& arrow, const Figure& source) {
  const auto point = [](std::string* out, Point at) {
    absl::StrAppendFormat(out, "%.0f,%.0f", at.real(), at.imag());
  };
  std::string path = "M" + absl::StrJoin(shape.points, " ", point);
  path[path.find(' ')] = 'C';
  return absl::StrFormat(R"(<g class="edge %s%s"><path d="%s"/>%s</g>)",
                         edge_kinds[static_cast<std::size_t>(arrow.kind)],
                         source.look == Look::unreachable ? " unreachable" : "", path,
                         text_at(shape.label, "", arrow.label, 13));
}

}  // namespace

std::string draw(const Picture& picture, const Layout& layout) {
  const auto centre = [&](int id) {
    const Cell cell = layout.cells.at(id);
    return first_centre + Point(cell.column * cell_width, cell.row * cell_height);
  };
  std::map<int, std::vector<Tag>> tags;
  for (const Tag& tag : picture.tags) tags[tag.target].push_back(tag);

  std::string boxes;
  std::string edges;
  for (const auto& [id, figure] : picture.figures) {
    boxes += box(centre(id), figure) +
             tags_on(centre(id) - Point(box_width, box_height) / 2.0, tags[id]);
    std::map<int, int> ranks;
    for (const Arrow& arrow : figure.arrows) {
      edges += edge(curve(centre(id), centre(arrow.target), ranks[arrow.target]++), arrow, figure);
    }
  }
  const double width = std::max(layout.columns, 2) * cell_width + 16;
  const double height = layout.rows * cell_height + 70;
  if (!tags[0].empty()) {
    boxes += text_at({36, height - 10}, "note", "weak, and now null:") +
             tags_on({164, height - 1}, tags[0]);
  }
  return absl::StrFormat(
      R"(<svg viewBox="0 0 %.0f %.0f" width="%.0f" role="img" aria-label="The heap">%s%s</svg>)",
      width, height, width * 1.15, edges, boxes);
}

}  // namespace cli::lab
