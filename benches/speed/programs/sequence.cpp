// The inversions of a sequence, its longest increasing subsequence and its best run.
#include <bits/stdc++.h>
using namespace std;

long long inversions(const vector<int>& a) {
    vector<int> order(a);
    sort(order.begin(), order.end());
    int n = a.size();
    vector<int> tree(n + 1, 0);
    long long count = 0;
    for (int i = n - 1; i >= 0; i--) {
        int rank = lower_bound(order.begin(), order.end(), a[i]) - order.begin();
        for (int j = rank; j > 0; j -= j & -j) count += tree[j];
        for (int j = rank + 1; j <= n; j += j & -j) tree[j] += 1;
    }
    return count;
}

int longest_increasing(const vector<int>& a) {
    int n = a.size(), best = 0;
    vector<int> length(n, 1);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < i; j++)
            if (a[j] < a[i] && length[j] + 1 > length[i]) length[i] = length[j] + 1;
        best = max(best, length[i]);
    }
    return best;
}

int main() {
    int n;
    cin >> n;
    vector<int> a(n);
    for (int i = 0; i < n; i++) cin >> a[i];
    long long best = a[0], run = a[0];
    for (int i = 1; i < n; i++) {
        run = max(run + a[i], 1LL * a[i]);
        best = max(best, run);
    }
    cout << inversions(a) << ' ' << longest_increasing(a) << ' ' << best << '\n';
}
