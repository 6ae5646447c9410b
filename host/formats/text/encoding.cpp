#include "host/formats/text/encoding.hpp"

#include <array>

#include "host/formats/wording.hpp"
#include "host/os/descriptor.hpp"
#include "pointmill/error.hpp"

// A conda environment may put GNU libiconv's header first, which renames these to functions of a
// library that we do not link. The C library has them.
#ifdef _LIBICONV_VERSION
#undef iconv_open
#undef iconv
#undef iconv_close
extern "C" {
iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t handle, char** in, size_t* in_left, char** out, size_t* out_left);
int iconv_close(iconv_t handle);
}
#endif

namespace pointmill::formats {

TextEncoding encoding_of(ByteView head) {
  static constexpr std::array marked{
      TextEncoding{"UTF-32LE", {"\xff\xfe\0\0", 4}, 4},
      TextEncoding{"UTF-32BE", {"\0\0\xfe\xff", 4}, 4}, TextEncoding{"UTF-16LE", "\xff\xfe", 2},
      TextEncoding{"UTF-16BE", "\xfe\xff", 2}, TextEncoding{"UTF-8", "\xef\xbb\xbf", 1}};
  for (const TextEncoding& each : marked) {
    if (as_chars(head).starts_with(each.mark)) return each;
  }
  return {"UTF-8", "", 1};
}

Decoder::Decoder(const char* encoding) : handle_(iconv_open("UTF-8", encoding)) {
  if (reinterpret_cast<std::intptr_t>(handle_) != -1) return;
  throw Error(ErrorKind::system, concat("this system's iconv cannot read ", encoding, " (",
                                        os::last_error(), "); save the file as UTF-8"));
}

Decoder::~Decoder() { iconv_close(handle_); }

void Decoder::convert(ByteView& in, std::span<std::uint8_t>& out) {
  if (in.empty()) return;
  char* from = const_cast<char*>(as_chars(in).data());
  char* to = reinterpret_cast<char*>(out.data());
  std::size_t in_left = in.size();
  std::size_t out_left = out.size();
  iconv(handle_, &from, &in_left, &to, &out_left);
  in = in.last(in_left);
  out = out.last(out_left);
}

std::optional<std::string> text_of(ByteView head) {
  // Random bytes have such a run within the sample less than once in 2^50.
  constexpr std::size_t long_run = 48;
  constexpr std::size_t sample = 4096;
  const TextEncoding encoding = encoding_of(head);
  head = head.subspan(encoding.mark.size());
  std::string text(as_chars(head));
  bool all_plain = true;
  if (encoding.unit_size > 1) {
    text.resize(2 * head.size());
    std::span room(reinterpret_cast<std::uint8_t*>(text.data()), text.size());
    Decoder(encoding.name).convert(head, room);
    text.resize(text.size() - room.size());
    all_plain = head.size() < encoding.unit_size;
  }

  std::string_view rest = std::string_view(text).substr(0, sample);
  std::size_t run = 0;
  while (!rest.empty() && run < long_run) {
    const std::size_t space = space_size(rest);
    const char first = rest.front();
    const bool plain = space > 0 || (first > ' ' && first <= '~') || first == '\n' || first == '\r';
    run = plain ? run + 1 : 0;
    all_plain = all_plain && plain;
    rest.remove_prefix(space > 0 ? space : 1);
  }
  if (run < long_run && !all_plain) return std::nullopt;
  return text;
}

std::size_t space_size(std::string_view text) {
  // Then the no-break space, the zero-width space, and the mark of a file that was appended.
  for (const std::string_view space : {" ", "\t", "\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

}  // namespace pointmill::formats
