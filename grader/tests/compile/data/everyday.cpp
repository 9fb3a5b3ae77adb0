// Does what the first word of its input names, then prints the sum of two numbers. Größe →
#include <cassert>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <sys/resource.h>
#include <thread>
#include <vector>

int deep(int n)
{
    volatile char frame[64];
    frame[0] = 1;
    return n ? deep(n - 1) + frame[0] : 0;
}

int main()
{
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string mode;
    int a, b;
    std::cin >> mode >> a >> b;
    std::vector<std::vector<char>> kept;
    if (mode == "fast")
        a += std::random_device()() % 1 + std::filesystem::exists("input.txt");
    if (mode == "reopen")
        assert(std::ifstream("/dev/stdin") >> mode >> a);
    if (mode == "threads") {
        std::vector<std::jthread> threads;
        for (unsigned i = 0; i < 8 + std::thread::hardware_concurrency() % 8; i++)
            threads.emplace_back(deep, 100000);
    }
    if (mode == "deep") {
        rlimit stack = {RLIM_INFINITY, RLIM_INFINITY};
        assert(setrlimit(RLIMIT_STACK, &stack) == 0);
        deep(1000000);
    }
    if (mode == "text")
        std::cout << "Größe→";
    if (mode == "large")
        kept.emplace_back(220 << 20, 1);
    for (int i = 0; mode == "churn" && i < 8; i++)
        kept.assign(1, std::vector<char>(32 << 20, 1));
    for (int i = 0; mode == "grow" && i < 600; i++)
        kept.emplace_back(1 << 20, 1);
    if (mode == "huge")
        kept.emplace_back(100LL << 30, 1);
    for (int i = 0; mode == "flood" && i < 3000000; i++)
        std::cout << "0123456789\n";
    if (mode == "crash")
        kept.at(1);
    std::cout << a + b << std::endl;
}
