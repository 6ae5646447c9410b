// The ternary groups as the tests know them, apart from the kernels' own constants.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include "tests/support/support.hpp"

namespace pointmill::test {

struct TernaryGroup {
  Group group;
  std::size_t element_size;
  std::string_view order;       ///< r, in hex.
  std::string_view field_size;  ///< 3^m, in hex.
  /// The hashes of "abc" under the tag POINTMILL-TEST, from a separate implementation.
  std::string_view map2group;
  std::string_view map3group;
};

inline constexpr std::array<TernaryGroup, 3> ternary_groups{{
    {Group::ternary_79, 16, "2510fb4fd908363f67b17ccfb29dd98d", "2510fb4fd908363ebef8c87d897df16b",
     "04956be27582e8396fa113a39ca837381f33b5cd54a154cb0c385dd2774f8ddc",
     "1c4141aad3ea78ca5417b86e1c2f6e8604956be27582e8396fa113a39ca83738"},
    {Group::ternary_97, 20, "007a46e0901f72546f8d3eba717e08644135de41",
     "0357f023f0dc204f0cdc846ca921f1add8447283",
     "01833c50aa0d40a3ca45531d579cce37251a923b01d2c90ec800838f53c3056a61c6c9603b4e33b9",
     "02ce9ab9bb5f204ceec89cb0cb6e113b900410a80047bdabf07b043373356aa774f7ec262713080c"},
    {Group::ternary_163, 33, "051824e66e76a1e71d84f88487f6c97632ff0fdd30a54ed1df8d81266f6adaebe5",
     "051824e66e76a1e71d84f88487f6c9762f16455bc4c171194169440131ea92759b",
     "031599e01f82956fc3703fe9351295d02d91799648bc5fb204ccf392d97263a136"
     "021d415801aece2163f26c235194037327c76edc37d27ac29ac6d662013c0d3f6b",
     "027ae2d853dd41c3578364ae003203680af7609985e1579854c4ffaf2dfbda1b04"
     "01eed10232833dd532cec0f5887728390922340873fb82b76613c185890027bbd1"},
}};

inline Bytes joined(Bytes first, ByteView second) {
  for (const std::uint8_t byte : second) first.push_back(byte);
  return first;
}

}  // namespace pointmill::test
