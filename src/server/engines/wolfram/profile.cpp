#include "server/engines/wolfram/profile.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/text.h"
#include "platform/programs.h"

namespace reckon::wolfram {
namespace {

// Wolfram's own MCP server reads its input with such a loop, under these flags. Do[] takes in a stray Break[].
// To the kernel it is all one input line, in which a message would fall silent after its third time.
constexpr const char* kInputLoop =
    "While[StringQ[Reckon`line = InputString[\"\"]], "
    "Unprotect[$MessageList]; $MessageList = {}; Protect[$MessageList]; "
    "CheckAbort[Do[ToExpression[Reckon`line], {1}], Null]]; Exit[0]";

const Profile kReal = {.name = "the Wolfram kernel",
                       .arguments = {"-noinit", "-noprompt", "-pacletreadonly", "-run", kInputLoop},
                       .environment = {"QT_QPA_PLATFORM=offscreen"},
                       .set_up =
                           "Scan[SetOptions[First[Streams[#]], CharacterEncoding -> \"UTF-8\", PageWidth -> Infinity, "
                           "FormatType -> OutputForm] &, {\"stdout\", \"stderr\"}]; $Messages = Streams[\"stderr\"]; "
                           "$ProgressReporting = False;",
                       .image =
                           "UsingFrontEnd[BaseEncode[ExportByteArray[If[ImageQ[#], #, Rasterize[#, \"Image\", "
                           "ImageResolution -> 144]], \"PNG\"]]] &",
                       .is_licensed = true};

const Profile kMathics = {
    .name = "Mathics3",
    .caution =
        ", an open interpreter that has only part of the language, draws only 2D graphics and has TeX of its own",
    .arguments = {"-q", "--no-readline", "--colors", "None"},
    .environment = {"PYTHONUNBUFFERED=1", "MATHICS_CHARACTER_ENCODING=ASCII", "OMP_NUM_THREADS=1",
                    "OPENBLAS_NUM_THREADS=1"},
    .image = "If[Head[#] === Graphics, ExportString[#, \"SVG\"]] &"};

const Profile kWoxi = {.name = "Woxi",
                       .caution = ", an open interpreter that has only part of the language",
                       .arguments = {"repl"},
                       .image = "If[# =!= Null, ExportString[#, \"SVG\"]] &",
                       .is_reusable = false,
                       .is_interruptible = false};

}  // namespace

Installation find_kernel(const std::string& named) {
  const std::string chosen = named.empty() ? environment("WOLFRAM_KERNEL") : named;
  std::vector<std::string> folders = python_environments();
  folders.insert(folders.begin(),
                 "{/usr/local,/opt}/Wolfram/{Wolfram,WolframEngine,Mathematica,Desktop}/*/Executables");
  folders.push_back(home_folder() / ".cargo/bin");
  std::filesystem::path program = find_program(
      chosen.empty() ? split("WolframKernel wolfram MathKernel mathics3 woxi", ' ') : std::vector{chosen}, folders);
  const std::string name =
      lower_case(program.filename().string() + " " + (program.empty() ? "" : resolved(program).filename().string()));
  return {program, name.find("mathics") != std::string::npos ? &kMathics
                   : name.find("woxi") != std::string::npos  ? &kWoxi
                                                             : &kReal};
}

}  // namespace reckon::wolfram
