#include <gtest/gtest.h>

#include "server/net/url.h"

namespace reckon::net {
namespace {

TEST(Addresses, OnlyThoseOfTheInternetArePublic) {
  for (const char* address :
       {"0.0.0.0",         "10.255.0.1",     "100.127.0.1", "127.9.9.9",       "169.254.1.1",  "172.31.255.255",
        "192.168.0.1",     "198.19.0.1",     "224.0.0.1",   "255.255.255.255", "::",           "::1",
        "::ffff:10.0.0.1", "64:ff9b::a00:1", "fd00::1",     "fe80::1%eth0",    "2002:a00:1::", "2001::1",
        "ff02::1",         "example"}) {
    EXPECT_FALSE(is_public_address(address)) << address;
  }
  for (const char* address :
       {"9.255.255.255", "100.128.0.0", "172.32.0.0", "223.255.255.255", "2001:200::1", "2a00::1"}) {
    EXPECT_TRUE(is_public_address(address)) << address;
  }
}

TEST(Forms, ValuesStayValues) {
  const Form form = {{"a", "x&b=1 +%\r\né"}};
  EXPECT_EQ(parse_form(with_query("", form).substr(1)), form);
  EXPECT_EQ(parse_form("a=x+y%21&b="), (Form{{"a", "x y!"}}));
}

}  // namespace
}  // namespace reckon::net
