// An English request names its subject first, and details follow a word such as "of": "eigenvalues of a banded matrix".
// So an entry must account for the subject, and the details only rank it. Rare words say more than common ones.
#include "math/language/help_search.h"

#include <cmath>
#include <numeric>
#include "base/text.h"
#include "math/language/help_topics.h"
#include "math/syntax/dialects.h"
#include "math/syntax/spellings.h"
#include "math/syntax/unit_names.h"
#include "math/term/functions.h"

namespace reckon {
namespace {

constexpr size_t kMostMatches = 6;
constexpr double kShareOfSubject = 0.6;     // More than one of two equal words.
constexpr double kShareOfBest = 0.6;        // Of its score, for another entry to be shown too.
constexpr double kWeightOfDetail = 0.5;     // Beside a word of the subject.
constexpr size_t kKnownForEachUnknown = 3;  // In a heap of keywords, a stray one does not spoil the others.
constexpr size_t kShortestStem = 4;         // "mode" is no form of "mod".
constexpr size_t kShortestName = 3;
constexpr size_t kShortestMistyped = 5;   // "mode" is no slip for "mod", nor "sort" for "sqrt".
constexpr size_t kShortestCorrected = 7;  // In a query, where the candidates are all words and not only names.

constexpr std::string_view kJoiningWords =
    "a an the of to in for and or is are by as at on it its that from with between under over into using given my "
    "this these than per about around if when";
constexpr std::string_view kEmptyWords =
    "how do does i we you can what which whether find compute calculate get use want need please help op ops make "
    "give show me np numpy sp scipy sympy math mpmath linalg stats special sage python wolfram mathematica matlab "
    "symbolic symbolically x y n k";
constexpr std::string_view kVagueWords =
    "number numbers function functions expression value values two big large formula rule method theorem";

// How well a word describes an entry.
constexpr double kInName = 3;
constexpr double kInKeywords = 2.5;
constexpr double kInLongerName = 2.2;
constexpr double kInSupport = 1.5;
constexpr double kInDoc = 1;
constexpr size_t kFewestInDoc = 3;  // Two words meet in a doc by chance.

// Enough that "integral", "integrate" and "integration" meet, and "integer" does not join them.
std::string stem_of(std::string word) {
  if (word.size() > kShortestName && word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
  for (const std::string& ending :
       split("ization isation ation ating ated ate ize ise ing ion ed ally tial al ie e y", ' ')) {
    if (word.ends_with(ending) && word.size() >= ending.size() + kShortestStem)
      return word.substr(0, word.size() - ending.size());
  }
  return word;
}

// In lower case. Capitals inside a name part it too, as in MatrixPower.
std::vector<std::string> words_of(std::string_view text) {
  std::string spaced;
  for (const unsigned char c : text) {
    if (std::isupper(c) != 0 && !spaced.empty() && std::islower(static_cast<unsigned char>(spaced.back())) != 0)
      spaced += ' ';
    spaced += std::isalnum(c) != 0 ? static_cast<char>(c) : ' ';
  }
  return split(lower_case(spaced), ' ');
}

struct Entry {
  Entry(Found found, std::string_view name, std::string_view keywords, std::string_view doc)
      : found(std::move(found)), name(name) {
    const size_t mark = std::min(keywords.find(';'), keywords.size());
    for (const std::string& word : words_of(doc)) {
      if (word.size() > 1) strengths[stem_of(word)] = kInDoc;
    }
    for (const std::string& word : words_of(keywords.substr(mark))) strengths[stem_of(word)] = kInSupport;
    for (const std::string& word : words_of(keywords.substr(0, mark))) {
      strengths[stem_of(word)] = kInKeywords;
      spelled.push_back(word);
    }
    const std::vector<std::string> parts = words_of(name);
    for (const std::string& word : parts) {
      strengths[stem_of(word)] = parts.size() == 1 ? kInName : std::max(kInLongerName, strength_of(stem_of(word)));
      spelled.push_back(word);
    }
  }

  double strength_of(const std::string& stem) const {
    const auto own = strengths.find(stem);
    return own == strengths.end() ? 0 : own->second;
  }

  Found found;
  std::string_view name;
  std::map<std::string, double> strengths;  // By stem.
  std::vector<std::string> spelled;
};

std::vector<Entry> entries_of(const Catalog& catalog) {
  std::vector<Entry> entries;
  for (const Op& op : catalog.ops())
    entries.emplace_back(Found{&op}, op.name, op.keywords, fmt::format("{} {}", op.doc, op.area));
  for (const Topic& topic : language_topics())
    entries.emplace_back(Found{nullptr, std::string(topic.text)}, "", topic.keywords, "");
  for (const Function& function : all_functions()) {
    if (catalog.find(function.name) != nullptr) continue;
    entries.emplace_back(Found{nullptr, description_of(function)}, function.name, keywords_of(function), "");
  }
  return entries;
}

struct Term {
  std::string word;
  std::string stem;
  bool is_subject = false;
  bool is_known = false;
  double weight = 0;
};

// A formula in a query is the user's own data, as in "integrate x^2*sin(x)".
std::vector<std::string> plain_words_of(std::string_view query) {
  std::vector<std::string> pieces = split(query, ' ');
  if (pieces.size() == 1) return words_of(query.substr(0, query.find_first_of("([")));
  std::erase_if(pieces, [](const std::string& piece) { return piece.find_first_of("^*+/=([") != std::string::npos; });
  std::vector<std::string> words = words_of(join(pieces, " "));
  std::erase_if(words, [](const std::string& word) {
    return word == "s" || word.find_first_not_of("0123456789") == std::string::npos;
  });
  return words;
}

std::vector<Term> telling_terms(std::string_view query) {
  std::vector<Term> terms;
  bool has_subject = false;
  bool is_past_subject = false;
  for (const std::string& word : plain_words_of(query)) {
    const bool joins = is_word_of(word, kJoiningWords);
    is_past_subject = is_past_subject || (joins && has_subject);
    if (joins || is_word_of(word, kEmptyWords)) continue;
    const bool is_subject = !is_past_subject && !is_word_of(word, kVagueWords);
    has_subject = has_subject || is_subject;
    terms.push_back({word, stem_of(word), is_subject});
  }
  for (Term& term : terms) term.is_subject = term.is_subject || !has_subject;
  return terms;
}

void weigh(Term& term, const std::vector<Entry>& entries) {
  const auto mentions = [&] {
    return std::ranges::count_if(entries, [&term](const Entry& entry) { return entry.strength_of(term.stem) > 0; });
  };
  if (mentions() == 0 && term.word.size() >= kShortestCorrected) {
    for (const Entry& entry : entries) {
      const auto meant = std::ranges::find_if(entry.spelled, std::bind_front(is_typo_of, term.word));
      if (meant != entry.spelled.end()) term.stem = stem_of(*meant);
    }
  }
  const auto count = static_cast<double>(mentions());
  term.is_known = count > 0;
  term.weight =
      std::log(1 + static_cast<double>(entries.size()) / (1 + count)) * (term.is_subject ? 1 : kWeightOfDetail);
}

// 0 unless it accounts for the subject, by its name, a keyword or several lesser words.
double score_of(const Entry& entry, const std::vector<Term>& terms, const Catalog& catalog) {
  double score = 0;
  double subject = 0;
  double covered = 0;
  double strongest = 0;
  size_t matched = 0;
  std::vector<std::string> subject_words;
  for (const Term& term : terms) {
    const double strength = entry.strength_of(term.stem);
    score += term.weight * (strength > 0 ? kInName + strength : 0);  // That it is there at all counts most.
    strongest = std::max(strongest, strength);
    matched += strength > 0 ? 1 : 0;
    if (!term.is_subject || !term.is_known) continue;
    subject += term.weight;
    covered += strength > 0 ? term.weight : 0;
    subject_words.push_back(term.word);
  }
  // As in "integrate sin" and "gcd lcm totient".
  const auto is_op = [&catalog](const std::string& word) { return catalog.find(word) != nullptr; };
  const bool is_named = entry.found.op != nullptr && std::ranges::count(subject_words, entry.name) > 0 &&
                        (subject_words[0] == entry.name || std::ranges::all_of(subject_words, is_op));
  // A function beside other words is only what the request is about.
  if (entry.found.op == nullptr && !entry.name.empty() && covered < subject) return 0;
  const bool is_phrase = covered == subject && matched >= (strongest > kInDoc ? 2 : kFewestInDoc);
  const bool is_described =
      covered > 0 && covered >= kShareOfSubject * subject && (strongest > kInSupport || is_phrase);
  return is_named || is_described ? score : 0;
}

std::vector<Found> best_for(const std::vector<Term>& terms, const std::vector<Entry>& entries, const Catalog& catalog) {
  std::multimap<double, const Entry*, std::greater<>> ranked;
  for (const Entry& entry : entries) ranked.emplace(score_of(entry, terms, catalog), &entry);
  std::vector<Found> best;
  for (const auto& [score, entry] : ranked) {
    if (score > kShareOfBest * ranked.begin()->first && best.size() < kMostMatches) best.push_back(entry->found);
  }
  return best;
}

// For words that no entry has: two units, as in "kg to pounds", or another system's name.
std::optional<Found> found_in_tables(const std::string& query, const std::vector<Term>& terms, const Catalog& catalog) {
  const auto is_unit = [](const Term& term) { return find_unit(term.word).has_value(); };
  if (terms.size() == 2 && std::ranges::all_of(terms, is_unit)) return Found{catalog.find("convert")};
  const SpellingRows rows = spellings_of(query).empty() ? wolfram_spellings_of(query) : spellings_of(query);
  if (rows.empty()) return std::nullopt;
  if (!rows.front().refusal.empty()) return Found{nullptr, std::string(rows.front().refusal)};
  return Found{nullptr, fmt::format("{} is read as it is written, and means what it does in its own system.", query)};
}

}  // namespace

bool is_typo_of(std::string_view typed, std::string_view meant) {
  const auto [in_typed, in_meant] = std::ranges::mismatch(typed, meant);
  const std::string_view a(in_typed, typed.end());
  const std::string_view b(in_meant, meant.end());
  // A slip seldom hits the first letter, and isqrt is no slip for sqrt.
  if (a == b || in_typed == typed.begin()) return false;
  const bool is_swap =
      a.size() > 1 && a.size() == b.size() && a[0] == b[1] && a[1] == b[0] && a.substr(2) == b.substr(2);
  const bool is_longer = !a.empty() && a.substr(1) == b;
  const bool is_shorter = !b.empty() && a == b.substr(1);
  if (is_swap || (is_longer && a[0] == *(in_typed - 1))) return true;
  if (typed.size() < kShortestMistyped) return is_shorter && typed.size() >= kShortestName;
  return is_longer || is_shorter || (!a.empty() && !b.empty() && a.substr(1) == b.substr(1));
}

Findings search_by_meaning(std::string_view query, const Catalog& catalog) {
  const std::vector<Entry> entries = entries_of(catalog);
  std::vector<Term> terms = telling_terms(query);
  Findings findings;
  for (Term& term : terms) {
    weigh(term, entries);
    if (!term.is_known && term.is_subject) findings.unknown_words.push_back(term.word);
  }
  const auto known =
      static_cast<size_t>(std::ranges::count_if(terms, [](const Term& t) { return t.is_subject && t.is_known; }));
  if (kKnownForEachUnknown * findings.unknown_words.size() <= known) findings.best = best_for(terms, entries, catalog);
  if (findings.best.empty() && findings.unknown_words.empty() && known > 1) {
    // The last word of a subject says what kind of thing it is, as in "numerical derivative".
    const auto last = std::ranges::find_if(terms.rbegin(), terms.rend(), &Term::is_subject);
    findings.best = best_for({*last}, entries, catalog);
    findings.is_partial = true;
  }
  // With a module, as in itertools.product, the name may mean something else.
  const std::string own = query.find('.') == std::string_view::npos ? own_name(trim(query), true) : "";
  const auto named = std::ranges::find_if(entries, [&](const Entry& entry) {
    return !entry.name.empty() && (entry.name == own || entry.name == trim(query));
  });
  if (named == entries.end()) {
    const auto listed =
        findings.best.empty() ? found_in_tables(std::string(trim(query)), terms, catalog) : std::nullopt;
    return listed ? Findings{.best = {*listed}} : findings;
  }
  std::erase_if(findings.best, [&](const Found& found) { return findings.is_partial || found == named->found; });
  findings.best.insert(findings.best.begin(), named->found);
  findings.is_partial = false;
  return findings;
}

}  // namespace reckon
