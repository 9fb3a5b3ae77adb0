// The shortest route from the first town to the last, and how many routes are that short.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;
typedef long long ll;

const int MOD = 1000000007;
const ll FAR = 1000000000000000000;
vector<pair<int, int>> roads[205];

int main()
{
    int n, m;
    cin >> n >> m;
    for (int i = 0; i < m; i++) {
        int a, b, length;
        cin >> a >> b >> length;
        roads[a - 1].push_back({b - 1, length});
        roads[b - 1].push_back({a - 1, length});
    }
    vector<ll> distance(n, FAR);
    vector<int> routes(n, 0), fewest(n, 0);
    priority_queue<pair<ll, int>, vector<pair<ll, int>>, greater<>> open;
    distance[0] = 0;
    routes[0] = 1;
    open.push({0, 0});
    while (!open.empty()) {
        auto [reached, town] = open.top();
        open.pop();
        if (reached > distance[town])
            continue;
        for (auto [next, length] : roads[town]) {
            if (reached + length < distance[next]) {
                distance[next] = reached + length;
                routes[next] = routes[town];
                fewest[next] = fewest[town] + 1;
                open.push({distance[next], next});
            } else if (reached + length == distance[next]) {
                routes[next] = (routes[next] + routes[town]) % MOD;
                fewest[next] = min(fewest[next], fewest[town] + 1);
            }
        }
    }
    if (distance[n - 1] == FAR)
        cout << -1 << '\n';
    else
        cout << distance[n - 1] << ' ' << routes[n - 1] << ' ' << fewest[n - 1] << '\n';
}
