#include <stdio.h>
int n,m,x,y;
long long ans;
int horse(int i,int j)
{
    int d=(i-x)*(i-x)+(j-y)*(j-y);
    return d==0||d==5;
}
void go(int i,int j)
{
    if(horse(i,j)) return;
    if(i==n&&j==m) ans++;
    if(i<n) go(i+1,j);
    if(j<m) go(i,j+1);
}
int main()
{
    scanf("%d%d%d%d",&n,&m,&x,&y);
    go(0,0);
    printf("%lld\n",ans);
    return 0;
}
