#include "server/net/proxies.hpp"

#include <gtest/gtest.h>

#include "server/net/proxy_header.hpp"

namespace gridhall::net {
namespace {

using namespace std::string_literals;

TrustedProxies trusting(std::initializer_list<const char*> ranges) {
  TrustedProxies proxies;
  for (const char* range : ranges) proxies.add(AddressRange::from_text(range).value());
  return proxies;
}

std::string binary_header(char command, char family, const std::string& rest) {
  return "\r\n\r\n\0\r\nQUIT\n"s + command + family + static_cast<char>(rest.size() / 256) +
         static_cast<char>(rest.size() % 256) + rest;
}

const std::string two_ipv4_ends = "\xC0\0\2\1\xC0\0\2\2\xDC\4\x1B\x9E"s;

TEST(TrustedProxies, RangesEndWhereTheirPrefixDoes) {
  const TrustedProxies proxies = trusting({"10.0.4.0/22", "192.0.2.7", "fd00:0:0:10::/60", "::1"});
  for (const char* inside : {"10.0.4.0", "10.0.7.255", "::ffff:10.0.5.1", "192.0.2.7",
                             "FD00:0:0:1f::9", "fd00:0:0:10::1%eth0", "::1"})
    EXPECT_TRUE(proxies.includes(inside)) << inside;
  for (const char* outside :
       {"10.0.3.255", "10.0.8.0", "::10.0.5.1", "192.0.2.6", "fd00:0:0:20::", "0.0.0.1", ""})
    EXPECT_FALSE(proxies.includes(outside)) << outside;
  EXPECT_TRUE(trusting({"0.0.0.0/0"}).includes("203.0.113.1"));
  EXPECT_FALSE(trusting({"0.0.0.0/0"}).includes("2001:db8::1"));
}

TEST(TrustedProxies, AMalformedRangeIsNoRange) {
  for (const char* text : {"", "proxy", "10.0.0", "010.0.0.1", "10.0.0.0/", "10.0.0.0/33",
                           "10.0.0.0/-1", "10.0.0.0/8/8", "::/129", "10.0.0.1:80", "/8"})
    EXPECT_FALSE(AddressRange::from_text(text)) << text;
}

TEST(TrustedProxies, TheClientIsTheLastHopThatIsNoProxy) {
  const TrustedProxies proxies = trusting({"10.0.0.0/8"});
  for (const auto& [forwarded_for, client] : {std::pair{"", "10.0.0.1"},
                                              {"192.0.2.1", "192.0.2.1"},
                                              {"198.51.100.1, 192.0.2.1,,\t10.0.0.2", "192.0.2.1"},
                                              {"10.0.0.3, 10.0.0.2", "10.0.0.3"},
                                              {"192.0.2.1, unknown, 10.0.0.2", "10.0.0.2"},
                                              {"192.0.2.1:4711", "192.0.2.1"},
                                              {"::ffff:192.0.2.1", "192.0.2.1"},
                                              {"[2001:DB8:0::1]:4711", "2001:db8::1"}}) {
    EXPECT_EQ(proxies.client_behind("10.0.0.1", forwarded_for), client) << forwarded_for;
    EXPECT_EQ(proxies.client_behind("203.0.113.1", forwarded_for), "203.0.113.1");
  }
}

TEST(ProxyHeaders, EachIsReadOnlyOnceItIsWhole) {
  const std::string ipv6 = "\x20\1\x0D\xB8"s + std::string(11, '\0') + '\1';
  for (const auto& [bytes, client] :
       {std::pair{"PROXY TCP4 192.0.2.1 192.0.2.2 0 65535\r\n"s, "192.0.2.1"},
        {"PROXY TCP6 2001:0DB8::1 ::1 1 2\r\n", "2001:db8::1"},
        {"PROXY TCP6 ::ffff:192.0.2.1 ::1 1 2\r\n", "192.0.2.1"},
        {"PROXY UNKNOWN\r\n", "none"},
        {"PROXY UNKNOWN " + std::string(91, 'f') + "\r\n", "none"},
        {binary_header(0x21, 0x11, two_ipv4_ends), "192.0.2.1"},
        {binary_header(0x21, 0x11, two_ipv4_ends + std::string(4068, '\4')), "192.0.2.1"},
        {binary_header(0x21, 0x21, ipv6 + std::string(20, '\0')), "2001:db8::1"},
        {binary_header(0x21, 0x31, std::string(216, 'a')), "none"},
        {binary_header(0x21, 0x00, ""), "none"},
        {binary_header(0x20, 0x7F, two_ipv4_ends), "none"}}) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      ASSERT_FALSE(parse_proxy_header(std::string_view(bytes).substr(0, size))) << bytes;
    const ProxyHeader header = parse_proxy_header(bytes + "ping\r\n").value();
    EXPECT_EQ(header.size, bytes.size());
    EXPECT_EQ(header.client ? header.client->text() : "none", client);
  }
}

TEST(ProxyHeaders, WhatDoesNotMatchExactlyIsRefused) {
  for (const std::string& bytes : {"p"s,
                                   "\x16\3\1"s,
                                   "PROXY TCP4 192.0.2.1 192.0.2.2 1\r\n"s,
                                   "PROXY TCP4 192.0.2.1  192.0.2.2 1 2\r\n"s,
                                   "PROXY TCP4 192.0.2.1 192.0.2.2 1 2 \r\n"s,
                                   "PROXY TCP4 192.0.2.01 192.0.2.2 1 2\r\n"s,
                                   "PROXY TCP4 192.0.2.1\0 192.0.2.2 1 2\r\n"s,
                                   "PROXY TCP4 192.0.2.1 ::1 1 2\r\n"s,
                                   "PROXY TCP6 192.0.2.1 ::1 1 2\r\n"s,
                                   "PROXY UDP4 192.0.2.1 192.0.2.2 1 2\r\n"s,
                                   "PROXY TCP4 192.0.2.1 192.0.2.2 01 2\r\n"s,
                                   "PROXY TCP4 192.0.2.1 192.0.2.2 1 65536\r\n"s,
                                   "PROXY TCP4 192.0.2.1 192.0.2.2 1 2\nping\r\n"s,
                                   "PROXY UNKNOWN " + std::string(92, 'f') + "\r\n",
                                   binary_header(0x11, 0x11, two_ipv4_ends),
                                   binary_header(0x22, 0x11, two_ipv4_ends),
                                   binary_header(0x21, 0x41, two_ipv4_ends),
                                   binary_header(0x21, 0x13, two_ipv4_ends),
                                   binary_header(0x21, 0x21, two_ipv4_ends),
                                   binary_header(0x21, 0x11, std::string(4081, 'a')).substr(0, 16)})
    EXPECT_THROW(parse_proxy_header(bytes), std::invalid_argument) << bytes;
}

}  // namespace
}  // namespace gridhall::net
